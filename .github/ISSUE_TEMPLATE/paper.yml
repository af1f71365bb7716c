name: Propose a paper
description: Point at a study that is missing, without writing a note.
body:
  - type: input
    id: paper
    attributes:
      label: Paper
      description: Its DOI, arXiv id or web address.
    validations:
      required: true
  - type: textarea
    id: finding
    attributes:
      label: What it found
      description: A sentence or two, and where in the paper it says so.
    validations:
      required: true
  - type: input
    id: claim
    attributes:
      label: The claim or question that it bears on
  - type: dropdown
    id: stance
    attributes:
      label: Its stance on that claim
      options: [Supports, Contradicts, Qualifies, Not sure]
  - type: dropdown
    id: read
    attributes:
      label: How much of it you read
      options: [All of it, An excerpt, The abstract, Someone else's account]
