import { findCredentials, masked } from "../../credentials.js";
import type { BundleRule } from "../rule.js";

const NOT_WORTH_READING =
  /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|ttf|otf|woff2?|zip|gz|mp[34]|xsd|lock|min\.js)$|(?:^|\/)licen[cs]e[^/]*$/i;

export const embeddedCredential: BundleRule = {
  id: "embedded-credential",
  severity: "warning",
  *check({ bundle, pages }) {
    for (const file of bundle.files.filter((each) => !NOT_WORTH_READING.test(each))) {
      const text = pages[0]?.path === file ? pages[0].document.text : bundle.textOf(file);
      for (const credential of findCredentials(text ?? "")) {
        yield {
          file,
          offset: credential.offset,
          message: `This looks like ${credential.kind} (${masked(credential)}), and it goes wherever the skill does.`,
          hint: "Revoke it, and read it from an environment variable.",
        };
      }
    }
  },
};
