"""The messages that speak of their function or class under another name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from docfix.analysis.python.names import Names
from docfix.analysis.python.resolver import Resolver
from docfix.analysis.unknown.file_words import WORDS, parts_of
from docfix.analysis.unknown.messages import NamingMessage
from docfix.analysis.unknown.name import Guess, UnknownName
from docfix.core.facts import Definition
from docfix.core.model import Evidence, Language
from docfix.core.text import whole_words
from docfix.project.file import File
from docfix.project.project import Project


class Speakers:
    """Get it with `project.shared(Speakers)`."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def misnamed(self, path: str, message: NamingMessage) -> Iterator[UnknownName]:
        """A message keeps its name when it is copied, or when its function is renamed."""
        originals = self._own.get((message.digest, message.name), [])
        is_suspect = not message.is_own and (originals or message.is_clipped)
        if not is_suspect or (file := self._project.file(path)) is None:
            return
        name, speaker = message.name, file.outline.definitions[message.speaker]
        if self._depends_on(file, speaker, name) or self._names_itself(file, speaker, message):
            return
        evidence = Evidence(path, speaker.name_span, f"the message is `{speaker.name}`'s")
        for home, original in originals:
            if (other := self._project.file(home)) is None:
                return
            if self._depends_on(other, other.outline.definitions[original.speaker], speaker.name):
                return
            evidence = Evidence(home, original.span, f"`{name}` has the same message")
        is_function = speaker.kind == "function"
        if not originals and is_function and self._project.shared(Names).definitions(name):
            return
        text = f"a message of `{speaker.name}` speaks of `{name}`"
        guess = Guess("own-name", speaker.name, evidence)
        yield UnknownName(file, name, [message.span], text, [guess], in_code=True)

    def _depends_on(self, file: File, user: Definition, name: str) -> bool:
        """What calls or extends another thing may speak for it, and so may what is used by it."""
        resolver = self._project.shared(Resolver)
        bases = resolver.ancestors(resolver.symbol(file, user)) if user.kind == "class" else ()
        if any(each.definition and each.definition.name == name for each in bases):
            return True
        texts = [*parts_of(file).comments, *parts_of(file).messages]
        return any(
            not file.doc_at(span) and not any(text.covers(span) for text in texts)
            for span in whole_words(file.text, name, user.span)
        )

    def _names_itself(self, file: File, speaker: Definition, message: NamingMessage) -> bool:
        text = next(each for each in parts_of(file).messages if each.covers(message.span))
        return any(whole_words(file.text, speaker.name, text))

    @cached_property
    def _own(self) -> dict[tuple[int, str], list[tuple[str, NamingMessage]]]:
        own: dict[tuple[int, str], list[tuple[str, NamingMessage]]] = {}
        for path, found in self._project.collected(WORDS, self._project.sources(Language.PYTHON)):
            for each in found.messages:
                if each.is_own:
                    own.setdefault((each.digest, each.name), []).append((path, each))
        return own
