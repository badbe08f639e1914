default_install_hook_types: [pre-commit, post-commit, pre-push]
repos:
  - repo: local
    hooks:
      - &truedoc
        id: truedoc-post-commit
        name: truedoc
        entry: truedoc hook post-commit
        language: system
        stages: [post-commit]
        always_run: true
        pass_filenames: false
        verbose: true
      - { <<: *truedoc, id: truedoc-pre-push, entry: truedoc hook pre-push, stages: [pre-push] }
      - { <<: *truedoc, id: truedoc-check, entry: truedoc check, stages: [manual] }
      - { <<: *truedoc, id: truedoc-sync, entry: truedoc sync --staged, stages: [manual] }
      - { <<: *truedoc, id: truedoc-fix, entry: truedoc fix, stages: [manual] }
