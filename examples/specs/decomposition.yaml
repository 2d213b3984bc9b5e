type: decomposition
title: The work, in four parts
data:
  source_file: docs/briefs/rate-limits.md
  analysis: { lines: 84, total_effort: 9h, structure: "One core, two additions, a rollout" }
  specs:
    - { id: S1, title: Window counter, effort: 3h, priority: 1, deps: "-", status: Ready }
    - { id: S2, title: Request hook, effort: 2h, priority: 1, deps: S1, status: Waiting }
    - { id: S3, title: Limits by key, effort: 2h, priority: 2, deps: S1, status: Waiting }
    - { id: S4, title: Log-only rollout, effort: 2h, priority: 3, deps: "S2, S3", status: Waiting }
  parallelization: 2
  optimized_duration: 7h
  sequential_duration: 9h
  alerts:
    - S3 adds a column to the api_keys table
  validator_verdict: APPROVED
ask:
  question: Is this the right split?
  header: Split
  options:
    - { label: Validate (Recommended), description: Plan S1 next }
    - { label: Modify, description: "Merge, split, rename or reorder" }
    - { label: Cancel, description: Keep it as one piece }
