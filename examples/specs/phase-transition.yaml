type: phase-transition
title: The code is written
data:
  phase_completed: code
  phase_next: inspect
  summary:
    duration: 2 h 40 min
    tasks_completed: 5
    files_modified:
      - src/limits/window.ts
      - src/limits/window.lua
      - src/limits/window.test.ts
    tests_status: 31 passed
  checkpoint_created: { id: window-counter-coded, resumable: true }
ask:
  question: Go on to inspection?
  header: Next phase
  options:
    - { label: Inspect (Recommended), description: Review and load test }
    - { label: Pause, description: Resume from the checkpoint later }
