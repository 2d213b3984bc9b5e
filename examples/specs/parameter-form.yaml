kind: parameterForm
id: rollout
question: How should it roll out?
fields:
  - { name: ticket, label: Change ticket, type: string, required: true, pattern: "^[A-Z]+-\\d+$" }
  - { name: replicas, label: Replicas, type: integer, min: 1, max: 12, default: 3 }
  - { name: share, label: Share of traffic, type: number, min: 0, max: 1, default: 0.1 }
  - { name: strategy, label: Strategy, type: enum, options: [canary, blue-green], default: canary }
  - { name: notify, label: Notify the on-call, type: boolean, default: true }
