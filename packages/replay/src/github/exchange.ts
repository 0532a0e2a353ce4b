import { HttpError, type Reply } from "../forge/exchange.ts";

export const HOST = "github.localhost";

export interface Account {
  login: string;
  /** What a fine-grained token may read of CI. A classic token has no such list. */
  permissions?: ("actions" | "statuses")[];
}

/** An error in the shape that GitHub's REST API gives it. */
export class Refusal extends HttpError {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: { resource: string; code: string; field?: string; message?: string }[],
  ) {
    super(message);
  }

  static notFound(): Refusal {
    return new Refusal(404, "Not Found");
  }

  static invalid(error: NonNullable<Refusal["errors"]>[number]): Refusal {
    return new Refusal(422, "Validation Failed", [error]);
  }

  reply(): Reply {
    const { status, message, errors } = this;
    return {
      status,
      body: { message, errors, documentation_url: "https://docs.github.com/rest", status: `${status}` },
    };
  }
}
