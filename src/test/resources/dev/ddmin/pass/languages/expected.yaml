retries: -1
