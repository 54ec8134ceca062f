import { render } from "preact";
import { App } from "./app.js";

const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;
render(<App />, document.body);
