interface Named {
  id: number;
  fullName: string;
  formerNames: string[];
}

/** What the projects of one GitLab share. */
export class Instance<Project extends Named = Named> {
  readonly projects: Project[] = [];
  private readonly logins: string[] = [];
  /** Far from the numbers within a project, so that a client cannot mistake an `id` for an `iid` unnoticed. */
  private lastId = 5000;

  nextId(): number {
    return ++this.lastId;
  }

  /** Any login is a user's from the first time that it is named. */
  userId(login: string): number {
    if (!this.logins.includes(login)) this.logins.push(login);
    return this.logins.indexOf(login) + 1;
  }

  loginOf(userId: number): string | undefined {
    return this.logins[userId - 1];
  }

  /** By its id, its path or a path that it had. The case of a path does not matter. */
  findProject(name: string): Project | undefined {
    return this.projects.find(({ id, fullName, formerNames }) =>
      [`${id}`, fullName, ...formerNames].some((known) => known.toLowerCase() === name.toLowerCase()),
    );
  }
}
