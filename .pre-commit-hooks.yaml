# One id a stage, because pre-commit does not tell a hook which stage it runs in.
# Without `verbose`, it hides the warnings of a hook that passes.

- id: truedoc-post-commit
  name: truedoc
  description: Warn of the contradictions and stale context that a commit introduced
  entry: truedoc hook post-commit
  language: rust
  stages: [post-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truedoc-pre-push
  name: truedoc
  description: Warn of the contradictions and stale context that a push introduces
  entry: truedoc hook pre-push
  language: rust
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truedoc-pre-commit
  name: truedoc
  description: Warn of the contradictions and stale context that staged changes introduce
  entry: truedoc hook pre-commit
  language: rust
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truedoc-sync
  name: truedoc sync
  description: Update the context files under .claude/ from the staged changes
  entry: truedoc sync --staged
  language: rust
  stages: [pre-commit, manual]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0

- id: truedoc-check
  name: truedoc check
  description: Fail on any contradiction or stale context file
  entry: truedoc check
  language: rust
  stages: [manual]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truedoc-fix
  name: truedoc fix
  description: Apply the unambiguous suggestions to the docs
  entry: truedoc fix
  language: rust
  stages: [manual]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
