type: diagnostic
title: The load test let 640 requests through, not 600
data:
  root_cause: Each instance stamps requests with its own clock. One runs 4 s fast, so it expires entries that the others still count.
  confidence: 0.9
  decision_tree: |-
    Over the limit
    ├─ on one instance? no
    └─ on two? yes
       ├─ script not atomic? ruled out
       └─ clocks differ? yes, by 4 s
  solutions:
    - { id: F1, title: Read the time from Redis, effort: 20 min, risk: Low }
    - { id: F2, title: Switch to fixed windows, effort: 1 h, risk: Medium }
    - { id: F3, title: Allow a 10% margin, effort: 5 min, risk: High }
suggestions:
  - { text: The fast clock also skews the logs, priority: P2, action: tell ops }
