#!/bin/sh
# Prints a small report. It reads the total without waiting for the job that writes it.
title='Daily orders'
echo "$title"
seq 50 >orders
echo "orders: $(wc -l <orders)"
sort -rn orders >ranked
echo "largest: $(head -n 1 ranked)"
echo 0 >total
env echo 1275 >total &
grep -q 1275 total || echo 'the total is missing'
wait
grep -q 1275 total && echo 'the total was written'
