/** What the service, or a form, said went wrong. Status 0 means that the service did not answer. */
export class Problem extends Error {
  /** @param {{status?: number, code?: string, detail: string, choices?: Choice[]}} said */
  constructor({ status = 0, code, detail, choices = [] }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.choices = choices;
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** @typedef {{label: string, fields: Record<string, any>}} Choice */
