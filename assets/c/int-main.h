/* Goes after a `void main` that was renamed. It calls through a pointer, since that may take no parameters. */
int main(int argc, char **argv) {
  void (*volatile start)(int, char **) = (void (*)(int, char **))main_;
  start(argc, argv);
  return 0;
}
