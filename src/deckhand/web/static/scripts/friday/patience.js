const RETRY_MS = 1000;

/**
 * Ask until the coach is ready to answer, or the answer is no longer wanted.
 * @param {() => Promise<any>} ask
 * @param {(notice: string) => boolean} keepWaiting
 */
export async function whenCoachIsReady(ask, keepWaiting) {
  for (;;) {
    const answer = await ask();
    if (!answer.notYet) return answer;
    if (!keepWaiting(answer.notice ?? "")) return null;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
