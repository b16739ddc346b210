ddmin $MORE --language c --no-format --keep-names --keep-syntax --keep 'int kept' --keep main --valid true --setup : --timeout 1.5m --memory-limit 2G --with helper --with large --oracle test.sh bug.c
