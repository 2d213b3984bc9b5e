tier: SHOULD
id: build-completion
action: What next
description: The build is complete
options:
  - { label: Review the changes, value: review, recommended: true }
  - { label: Commit them, value: commit }
  - { label: Leave them as they are, value: leave }
