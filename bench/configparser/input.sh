#!/bin/sh
# Python's configparser module, and a driver whose settings refer to each other in a circle.
cat /usr/lib/python3.11/configparser.py - >input.py <<'END'
settings = ConfigParser(interpolation=ExtendedInterpolation())
settings.read_string("[paths]\nhome = /srv\nlogs = ${cache}/logs\ncache = ${logs}/cache\n")
print(settings["paths"]["home"], settings.get("paths", "logs"))
END
