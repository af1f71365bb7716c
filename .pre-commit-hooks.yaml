- id: claimgraph-check
  name: claimgraph check
  description: Report every problem in the knowledge base, with its file, line and fix.
  language: python
  entry: claimgraph
  # The command is in `args` so that a base in a sub-folder can put `-C DIR` before it.
  args: [check, --strict]
  # Any change, a deleted file too, can break a reference in a file that did not change.
  pass_filenames: false
  always_run: true
