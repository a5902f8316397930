"""What `remit run` adds to the runner: selection, shards, transcripts and known failures."""
