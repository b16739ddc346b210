head -c 2000000 /dev/zero > large
touch -d 2024-05-06T07:08:09.25Z large
