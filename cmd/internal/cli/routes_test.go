package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRoutesAreListedWithWhatIsNotKnown(t *testing.T) {
	u := newUser(t)
	assert.Contains(t, u.jarvis("routes"), "No route was found.")

	const app = "from flask import Flask, Blueprint\napp = Flask('a')\nlost = Blueprint('b', 'b')\n" +
		"@app.get('/bikes/<int:id>')\ndef bike(id): ...\n@lost.post('/bells')\ndef bell(): ...\n"
	u.write("app.py", app)
	u.write("test_app.py", "from app import app\ndef test_a():\n    app.test_client().get('/bikes/1')\n    app.test_client().get('/nowhere')\n")
	assert.Equal(t, `2 routes
  POST /bells -> app.py:7 bell [possible]
  GET /bikes/{id} -> app.py:5 bike
Note: 1 request could not be tied to a route; --requests lists them.
`, u.jarvis("routes"))
	assert.Equal(t, "1 request tied to no route\ntest_app.py\n  4 GET /nowhere\n", u.jarvis("routes", "--requests"))
	assert.Contains(t, u.jarvis("routes", "--limit", "1"), "shown 1-1 of 2")
	for _, filter := range []string{"BIKE", "GET /bikes/7"} {
		listed := u.jarvis("routes", filter, "--json")
		assert.Contains(t, listed, `"routes":[{"method":"GET","path":"/bikes/{id}","confidence":"resolved","handler":{"symbol":"app.py::bike","path":"app.py","line":5},`)
		assert.Contains(t, listed, `"inTests":{"tied":1,"possible":0,"untied":1}`)
	}
	assert.Contains(t, u.jarvis("export"), `{"id":"key:route:GET /bikes/{id}","type":"route","file":"app.py","name":"GET /bikes/{id}","line":4,`)

	u.write("app.py", app+"app.register_blueprint(lost, url_prefix='/parts')\n")
	assert.Contains(t, u.jarvis("routes"), "  POST /parts/bells -> app.py:7 bell\n")
}
