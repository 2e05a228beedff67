- id: biasindex
  name: biasindex
  description: Fails a commit whose comparison pages are unfair to rivals.
  entry: biasindex check --max-flags 1
  language: python
  files: (?i)\.(md|mdx|markdown|html?)$
  # One process loads the judge once.
  require_serial: true
