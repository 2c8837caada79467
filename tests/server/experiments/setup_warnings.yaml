name: x
rounds: 1
nodes:
  db: {settings: {track_commit_timestamp: on}, setup_settings: {track_commit_timestamp: off}}
setup:
  - sql: |
      DO $$ BEGIN
        RAISE WARNING 'only for now' USING HINT = 'Set "track_commit_timestamp".';
        RAISE WARNING 'for good';
      END $$
steps: [{sql: SELECT 1, value: v}]
