[ "$(cat a.txt sub/* | grep -cxE '7|20|33')" = 3 ]
