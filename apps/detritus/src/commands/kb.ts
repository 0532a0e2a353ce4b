import { kbGet, kbList, kbSearch, kbSections } from "@candyland/knowledge";
import { Command } from "commander";
import { examples } from "../help.ts";
import { answer } from "../knowledge/answer.ts";
import { library } from "../knowledge/sources.ts";

const NAME = "a document's full name, or its last segment";

export const command = new Command("kb")
  .description("read and search the doctrine")
  .addHelpText("after", examples("kb list", "kb get core/build", 'kb search "when is a task done?"'));

command
  .command("list")
  .description("list the documents")
  .action(() => answer(() => kbList(library())));

command
  .command("get")
  .description("print a document, or one section of it")
  .argument("<name>", NAME)
  .option("--section <heading>", "only this section")
  .action((name: string, { section }: { section?: string }) => answer(() => kbGet(library(), name, section)));

command
  .command("search")
  .description("find the sections that answer a question")
  .argument("<query...>", "a plain question, or some words")
  .action((words: string[]) => answer(() => kbSearch(library(), words.join(" "))));

command
  .command("sections")
  .description("list a document's headings")
  .argument("<name>", NAME)
  .action((name: string) => answer(() => kbSections(library(), name)));
