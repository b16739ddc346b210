grep -q "int $(cat helper)" "$1"
