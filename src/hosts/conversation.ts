/** The conversation whose shell is running this command, where its host says so. */
export function currentConversation(_env: NodeJS.ProcessEnv): string | undefined {
  return undefined;
}
