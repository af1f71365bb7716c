name: Propose a question
description: Ask something that this knowledge base should answer.
body:
  - type: input
    id: question
    attributes:
      label: Question
      description: One question that studies could answer.
    validations:
      required: true
  - type: textarea
    id: reason
    attributes:
      label: Why it matters
      description: What would you do differently, depending on the answer?
  - type: textarea
    id: papers
    attributes:
      label: Papers that bear on it
      description: A DOI, arXiv id or web address on each line, from either side.
