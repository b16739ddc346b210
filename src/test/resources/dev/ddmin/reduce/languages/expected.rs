{ unsafe {} ? }
