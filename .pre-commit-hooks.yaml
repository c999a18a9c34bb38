- id: docfix
  name: docfix
  description: Make the safe fixes where documentation and code disagree.
  entry: docfix apply
  args: [--]
  language: python
  files: &files \.(py[ix]?|px[di]|c|cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|inl|ipp|tpp|dox|rst|md|ipynb)$|mkdocs[^/]*\.ya?ml$
  require_serial: true
- id: docfix-check
  name: docfix check
  description: Report where documentation and code disagree; fail on proven findings.
  entry: docfix check
  args: [--fail-on=safe, --]
  language: python
  files: *files
  require_serial: true
- id: docfix-follow
  name: docfix follow
  description: Bring the docs along when a commit renames, moves or deletes something.
  entry: docfix apply --since=HEAD --fail-on=certain
  language: python
  pass_filenames: false
  always_run: true
