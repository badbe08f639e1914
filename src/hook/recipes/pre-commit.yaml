# Where the file has one of these two keys already, add to its list.
default_install_hook_types: [pre-commit, post-commit, pre-push]
repos:
  - repo: local
    hooks:
      - &truedoc
        id: truedoc-post-commit
        name: truedoc
        entry: sh -c '! command -v truedoc >/dev/null || truedoc hook post-commit'
        language: system
        stages: [post-commit]
        always_run: true
        pass_filenames: false
        verbose: true
      - <<: *truedoc
        id: truedoc-pre-push
        entry: sh -c '! command -v truedoc >/dev/null || truedoc hook pre-push'
        stages: [pre-push]
      - { <<: *truedoc, id: truedoc-check, entry: truedoc check, stages: [manual] }
      - { <<: *truedoc, id: truedoc-sync, entry: truedoc sync --staged, stages: [manual] }
      - { <<: *truedoc, id: truedoc-fix, entry: truedoc fix, stages: [manual] }
