// What the harnesses use of Node that its published types leave out.
declare namespace NodeJS {
  interface Process {
    reallyExit(code: number): never;
    moduleLoadList: string[];
  }
  interface WriteStream {
    _handle?: { setBlocking?(blocks: boolean): void };
  }
}
