package moves

// A Table is the list of moves in plain words, for a port to interpret. Its rules are in the order in which a tick takes them.
type Table struct {
	Keys  []*Key
	Rules []TableRule
}

// A TableRule is a [Rule], with the names of its move and of the key that the move needs, if any.
type TableRule struct {
	Move, Needs string
	// OnStomp marks a rule that acts when the body has come down on a target, and not in the controller's turn.
	OnStomp        bool
	All, None, Any []string
	Do             []TableAction
	Ends           bool
}

// A TableAction is an [Action]. The fields that its verb does not take are empty.
type TableAction struct{ Verb, Amount, Rate, Counter string }

// NewTable returns the table of all the moves.
func NewTable() Table {
	table := Table{Keys: Keys()}
	for _, rule := range inOrder(All()) {
		row := TableRule{
			Move: rule.move.Name, Needs: nameOf(rule.move.Needs), OnStomp: rule.Phase == Stomping,
			All: rule.All.names(), None: rule.None.names(), Any: rule.Any.names(), Ends: rule.Ends,
		}
		for _, action := range rule.Do {
			words := TableAction{Verb: verbNames[action.Verb], Amount: nameOf(action.Amount), Rate: nameOf(action.Rate)}
			if action.Verb == Count || action.Verb == Wind {
				words.Counter = counterNames[action.Counter]
			}
			row.Do = append(row.Do, words)
		}
		table.Rules = append(table.Rules, row)
	}
	return table
}

func (f Fact) names() []string {
	var names []string
	for i, name := range factNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func nameOf(key *Key) string {
	if key == nil {
		return ""
	}
	return key.Name
}
