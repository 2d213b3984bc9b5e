# Try: holdpoint orchestrate examples/flows/progress.yaml --health healthy --mode manual
project_name: Billing migration
orchestration_mode: standard
last_updated: "2026-03-10T14:05:00Z"
current_phase: 1-survey
current_workflow: schema-audit
session_count: 1

phases:
  1-survey:
    status: in-progress
    workflows:
      schema-audit:
        status: complete
        required: true
        agent: analyst
        completed_at: "2026-03-10T14:05:00Z"
        output_file: out/schema-audit.md
      load-profile: # Only worth it if traffic has grown.
        status: pending
        required: false
        agent: analyst
  2-move:
    status: pending
    workflows:
      dual-write:
        status: pending
        required: true
        agent: developer
      backfill:
        status: pending
        required: true
        agent: developer
  3-retire:
    status: pending
    workflows:
      drop-old-tables:
        status: pending
        required: true
        agent: ops
