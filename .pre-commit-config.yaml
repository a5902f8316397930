repos:
  - repo: local
    hooks:
      - id: remit-check
        name: remit check
        entry: scripts/remit check vectors
        language: system
        files: ^vectors/
        pass_filenames: false
      - id: remit-verify
        name: remit verify
        entry: scripts/remit verify vectors --base HEAD
        language: system
        always_run: true # a deleted file triggers no hook
        pass_filenames: false
