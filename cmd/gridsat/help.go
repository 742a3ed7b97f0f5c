package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// commandGroups lists the subcommands as the help shows them.
var commandGroups = []struct {
	title    string
	commands commands
}{
	{"Solve and prove", commands{solveCommand, checkCommand, countCommand, verifyCommand}},
	{"Plan timetables", commands{scheduleCommand}},
	{"Understand a puzzle", commands{explainCommand, candidatesCommand, rateCommand, hintCommand}},
	{"Make puzzles", commands{generateCommand, minimizeCommand, convertCommand}},
	{"Use other solvers and machines", commands{exportCommand, decodeCommand, splitCommand, mergeCommand}},
}

type commands = []func(*app) *cobra.Command

// flagGroup is a heading in the help, and the names of its flags with spaces between.
type flagGroup struct{ title, names string }

// flagGroups has the flags that many commands share. The help lists any other flag
// first, as the command's own.
var flagGroups = []flagGroup{
	{"Input flags", "box charset from pick regions rules shape shard symbols unread"},
	{"Schedule flags", "amounts balance change-cost cyclic decimal headcount keep missing origins periods stations"},
	{"Search flags", "encoding engine jobs presolve seed solver timeout"},
	{"Output flags", "json only output per-page quiet stats to"},
}

// addCommands gives the root its subcommands, and a help that groups them and their flags.
func (a *app) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	for _, group := range commandGroups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, newCommand := range group.commands {
			cmd := newCommand(a)
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	const aboutItself = "Get help"
	root.AddGroup(&cobra.Group{ID: aboutItself, Title: aboutItself + ":"})
	root.SetHelpCommandGroupID(aboutItself)
	root.SetCompletionCommandGroupID(aboutItself)
	cobra.AddTemplateFunc("groupedFlags", groupedFlags)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "Flags:\n{{.LocalFlags.FlagUsages", "{{groupedFlags .LocalFlags", 1))
}

// helpWidth is where the text of a flag wraps.
const helpWidth = 100

// groupedFlags words the flags of a command under their headings.
func groupedFlags(flags *pflag.FlagSet) string {
	groups := append([]flagGroup{{title: "Flags"}}, flagGroups...)
	sets := make([]pflag.FlagSet, len(groups))
	flags.VisitAll(func(flag *pflag.Flag) {
		index := slices.IndexFunc(groups, func(g flagGroup) bool { return slices.Contains(strings.Fields(g.names), flag.Name) })
		sets[max(index, 0)].AddFlag(flag)
	})
	var sections []string
	for i, group := range groups {
		if sets[i].HasAvailableFlags() {
			sections = append(sections, group.title+":\n"+sets[i].FlagUsagesWrapped(helpWidth))
		}
	}
	return strings.Join(sections, "\n")
}

// completeWith offers a flag's values to the shell.
func completeWith(cmd *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
