// Every page, in one browser, which is costly to start.
import "./trace_page.js";
import "./heap_pane.js";
import "./class_page.js";
import "./playground.js";
