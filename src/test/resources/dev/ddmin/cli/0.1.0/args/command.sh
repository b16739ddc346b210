ddmin args $MORE --flaky --cwd . --oracle 'case "$*" in *-c*-f*) ;; *) exit 1 ;; esac' options.txt
