lock (0) yield return 0;
