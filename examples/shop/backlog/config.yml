project_name: Shop
task_prefix: shop
statuses: [To Do, In Progress, Done]
