packages:
  - apps/*
  - packages/*
  - tests
  - scripts

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - better-sqlite3
  - esbuild

ignoredBuiltDependencies:
  - "@swc/core"
  - koffi
  - opencode-ai
  - protobufjs
  - tree-sitter-go
  - tree-sitter-javascript
  - tree-sitter-python
  - tree-sitter-rust
  - tree-sitter-typescript

catalog:
  "@modelcontextprotocol/sdk": ^1.32.0
  better-sqlite3: ^12.4.1
  commander: ^14.0.0
  express: ^5.1.0
  "@types/express": ^5.0.0
  koffi: ^3.0.0
  ws: ^8.18.0
  "@types/ws": ^8.18.0
  zod: ^4.1.0
