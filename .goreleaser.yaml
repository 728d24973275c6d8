# Run this through scripts/release, which installs the tools and prepares bin/release.
version: 2
project_name: jarvis

release:
  disable: true

snapshot:
  version_template: "{{ .Env.JARVIS_VERSION }}"

# The builds run in this order, one at a time: the hook of the second packs both programs.
builds:
  - id: jarvis-server
    main: ./cmd/jarvis-server
    binary: bin/jarvis-server
    targets: &targets [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]

  - id: jarvis
    main: ./cmd/jarvis
    binary: bin/jarvis
    targets: *targets
    env:
      - CGO_ENABLED=1
      # The oldest glibc and macOS that are named here are also in the wheels' tags, in packaging/pack.
      - >-
        CC=zig cc -target {{ if eq .Arch "amd64" }}x86_64{{ else }}aarch64{{ end }}-
        {{- if eq .Os "linux" }}linux-gnu.2.17{{ else }}macos.12.0{{ end }}
    flags: [-trimpath, -buildvcs=true]
    ldflags:
      - -s -w -X jarvis/cmd/internal/wiring.version=v{{ .Version }}
      - '{{ if eq .Os "darwin" }}-extldflags "-Lbin/release/macos -Fbin/release/macos"{{ end }}'
    hooks:
      post: packaging/pack {{ .Target }}

archives:
  - name_template: jarvis-v{{ .Version }}-{{ .Os }}-{{ .Arch }}
    wrap_in_directory: true
    builds_info: &owner { owner: root, group: root }
    files:
      - { src: README.md, info: *owner }
      - { src: LICENSE, info: *owner }
      - { src: docs, info: *owner }
      - { src: bin/release/NOTICES, strip_parent: true, info: *owner }
      - { src: bin/release/completions, dst: completions, info: *owner }

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.whl
    - glob: dist/*.tgz
