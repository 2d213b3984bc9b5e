type: plan-review
title: Plan for S1, the window counter
data:
  metrics:
    complexity: STANDARD
    complexity_score: 4.5
    files_impacted: 3
    time_estimate: 3h
    risk_level: MEDIUM
    risk_description: Every request will run this code
  validations:
    plan_validator:
      verdict: APPROVED_WITH_WARNINGS
      completeness: OK
      consistency: OK
      feasibility: OK
      quality: No test runs on several instances
  skills_loaded: [redis, load-testing]
  preview_next:
    tasks:
      - { title: Write failing tests for the window's edges, time: 45 min }
      - { title: Count and expire in one Lua script, time: 1 h }
      - { title: Let requests through when Redis times out, time: 30 min }
    remaining_tasks: 2
  feature_doc_path: docs/plans/window-counter.md
ask:
  question: Shall I start on this plan?
  header: Plan
  options:
    - { label: Start (Recommended), description: Tests first }
    - { label: Revise, description: Change the tasks or their order }
    - { label: Stop here, description: Keep the plan and write no code }
suggestions:
  - { text: Nothing measures the 2 ms budget yet, priority: P2, action: add a benchmark }
  - { text: Six instances share each counter, priority: P1, action: test with two }
