// The teacher's page of students: adding one, removing one, replacing a link.
import { one } from "../report/dom.js";
import { post } from "./requests.js";

export function startStudents(): void {
  const refusal = one("#refusal");
  const change = (url: string, person: Record<string, unknown>): Promise<void> =>
    post<{ link?: string }>(url, person).then(
      // The teacher's old link has signed them out.
      ({ link }) => (link && person.id === "" ? location.assign(link) : location.reload()),
      (error: Error) => {
        refusal.textContent = error.message;
        refusal.scrollIntoView({ block: "center" });
      },
    );

  const form = one<HTMLFormElement>("#add-student");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void change("/api/students", Object.fromEntries(new FormData(form)));
  });
  one("tbody").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement) target.select();
    if (!(target instanceof HTMLElement) || !target.dataset.change) return;
    const { id, name } = target.closest("tr")?.dataset ?? {};
    if (confirm(`${name}: the present link will stop working. Go on?`))
      void change(`/api/students/${target.dataset.change}`, { id });
  });
}
