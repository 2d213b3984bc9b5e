tier: MUST
id: finish-discard-confirm
description: Discard the branch
details: The branch spike/rate-limit and its 14 commits exist nowhere else.
condition: you type discard
next: deleting the branch
phrase: discard
rationalizations:
  - excuse: It was only a spike
    reality: Three of its commits hold tests that main lacks.
  - excuse: The reflog will have it
    reality: Not on this runner, which is wiped tonight.
