int v7 = 7;
int kept;
int main() { }
