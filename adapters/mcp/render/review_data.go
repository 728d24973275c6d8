package render

import (
	"net/url"
	"strings"

	reviewing "jarvis/app/review"
	"jarvis/domain"
	"jarvis/domain/packages"
	"jarvis/domain/review"
)

type reviewItem struct {
	ID       domain.SymbolID `json:"id"`
	Path     string          `json:"path"`
	Line     int             `json:"line"`
	Name     string          `json:"name"`
	Detail   string          `json:"detail,omitempty"`
	Distance int             `json:"distance,omitempty"`
	Possible bool            `json:"possible"`
	Way      []string        `json:"way,omitempty"`
}

func reviewItems(items []review.Item) []reviewItem {
	return mapped(items, func(i *review.Item) reviewItem {
		return reviewItem{i.ID, i.Path, i.Line, i.Name, i.Detail, i.Distance, i.Possible, i.Way}
	})
}

// reviewData is a review as data. The budget bounds only its text.
func reviewData(r *reviewing.Report, text string, f Frame) any {
	type omitted struct {
		Mentions int `json:"mentions"`
		Affected int `json:"affected"`
	}
	return struct {
		Base       string       `json:"base"`
		Files      int          `json:"files"`
		Omitted    omitted      `json:"omitted"`
		Doubts     []string     `json:"doubts"`
		Changed    []reviewItem `json:"changed"`
		Broken     []reviewItem `json:"broken"`
		Mentions   []reviewItem `json:"mentions"`
		NewlyDead  []reviewItem `json:"newlyDead"`
		Affected   []reviewItem `json:"affected"`
		Routes     []reviewItem `json:"routes"`
		Dependents []string     `json:"dependents"`
		Tests      []reviewItem `json:"tests"`
		Commands   []string     `json:"commands"`
		Text       string       `json:"text"`
		freshness
	}{
		r.Commit, r.Files, omitted{r.MoreMentions, r.Remote}, append(append([]string{}, r.Caveats()...), f.Notes...),
		reviewItems(r.Changed), reviewItems(r.Broken), reviewItems(r.Mentions), reviewItems(r.Dead), reviewItems(r.Affected), reviewItems(r.Routes),
		mapped(r.Dependents, func(d *packages.Dependent) string { return d.Repo }),
		reviewItems(r.Tests), append([]string{}, r.Runnable()...), text, freshnessOf(r.Freshness),
	}
}

// ReviewSARIF renders what a review finds at fault as a SARIF 2.1.0 log. Its doubts are the run's notifications.
func ReviewSARIF(r *reviewing.Report) Reply {
	type object = map[string]any
	rules, results, notifications := []object{}, []object{}, []object{}
	// A brace in a message would start a placeholder, and a bracket a link.
	escaper := strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)
	message := func(text string) object { return object{"text": escaper.Replace(text)} }
	sure := r.SurelyBroken()
	for _, rule := range []struct {
		id, level, about string
		items            []review.Item
	}{
		{"broken", "error", "The change breaks this code", r.Broken[:sure]},
		{"possibly-broken", "warning", "The change may break this code", r.Broken[sure:]},
		{"mention", "note", "A name that is gone still stands here", r.Mentions},
		{"newly-dead", "note", "The change leaves this code unused", r.Dead},
	} {
		rules = append(rules, object{"id": rule.id, "shortDescription": message(rule.about), "defaultConfiguration": object{"level": rule.level}})
		for _, item := range rule.items {
			results = append(results, object{
				"ruleId": rule.id, "level": rule.level, "message": message(rule.about + ": " + joined(" — ", item.Name, item.Detail)),
				"locations": []object{{"physicalLocation": object{
					"artifactLocation": object{"uri": (&url.URL{Path: item.Path}).String(), "uriBaseId": "%SRCROOT%"},
					"region":           object{"startLine": item.Line},
				}}},
			})
		}
	}
	for _, doubt := range r.Caveats() {
		notifications = append(notifications, object{"level": "warning", "message": message(doubt)})
	}
	return Reply{json: func(Frame) any {
		return object{"version": "2.1.0", "runs": []object{{
			"tool": object{"driver": object{"name": "jarvis", "rules": rules}}, "results": results,
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
		}}}
	}}
}
