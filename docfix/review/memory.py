"""Carry answers from one pass of a plan to the next, in which every offset may have moved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from docfix.review.question import Accepted, Answer, Declined, Question

_Key = tuple[str, str, str, str]
_Answers = list[Answer | None]


class Memory:
    """Findings with one rule, file, symbol and message are twins, told apart by their order."""

    def __init__(self) -> None:
        self._by_number_of_twins: dict[tuple[_Key, int], _Answers] = {}
        self._latest: dict[_Key, _Answers] = {}
        self._declined: set[tuple[str, str, str]] = set()

    def keep(self, questions: Sequence[Question], answers: Mapping[Question, Answer]) -> None:
        for key, twins in _twins(questions).items():
            given = [answers.get(question) for question in twins]
            if any(given):
                self._latest[key] = self._by_number_of_twins[key, len(twins)] = given
            if any(isinstance(answer, Declined) for answer in given):
                self._declined.add(key[:3])

    def may_have_been_declined(self, question: Question) -> bool:
        """A finding that was declined may come back in other words once its neighbour is fixed."""
        finding = question.finding
        return (finding.rule, finding.path, finding.symbol) in self._declined

    def recall(self, questions: Sequence[Question]) -> dict[Question, Answer]:
        """Give the answers that still hold. Where there is doubt, the user is asked again."""
        recalled: dict[Question, Answer] = {}
        for key, twins in _twins(questions).items():
            unfixed = [a for a in self._latest.get(key, []) if not isinstance(a, Accepted)]
            answers = self._by_number_of_twins.get((key, len(twins)), unfixed)
            if len(answers) == len(twins):
                for question, answer in zip(twins, answers, strict=True):
                    if answer and _still_holds(question, answer):
                        recalled[question] = answer
        return recalled


def _still_holds(question: Question, answer: Answer) -> bool:
    return not isinstance(answer, Accepted) or question.accepted_fix(answer) is not None


def _twins(questions: Sequence[Question]) -> dict[_Key, list[Question]]:
    groups: dict[_Key, list[Question]] = {}
    for question in questions:
        finding = question.finding
        key = finding.rule, finding.path, finding.symbol, finding.message
        groups.setdefault(key, []).append(question)
    return groups
