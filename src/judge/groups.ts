/** Tests, by name, and the groups that they are scored in. */
export interface Group {
  name: string;
  members: (Group | string)[];
}
