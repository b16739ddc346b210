export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.org GIT_AUTHOR_DATE='1700000000 +0000'
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.org GIT_COMMITTER_DATE='1700000000 +0000'
git init -q -b main --object-format=sha1
for n in 1 2 3 4 5 6; do
  seq $((n * 10)) > numbers
  git add numbers && git commit -q -m "Count to $((n * 10))" && git tag "v$n"
done
