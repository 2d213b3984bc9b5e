kind: choice
id: environment
question: Deploy where?
options:
  - { label: staging, description: A copy of last night's data }
  - { label: production, description: Live traffic }
