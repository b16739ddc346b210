#!/bin/sh
# Stands in for the Mozilla of 1999, which crashed on printing a page with a SELECT tag.
grep -q '<SELECT[^<]*>' "$1"
