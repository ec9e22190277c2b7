using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// The root of an imported level. It applies the rules of play to its body, along the path
    /// of each tick as the proof does, so nothing waits for a trigger's callback.
    /// </summary>
    [DefaultExecutionOrder(-100)] // before any controller, which reads the buttons that are set here
    [DisallowMultipleComponent]
    public sealed class SurefootLevel : MonoBehaviour
    {
        /// <summary>The player. With none, the level is only colliders and triggers.</summary>
        public SurefootBody body;
        /// <summary>Whether death starts the level again at once.</summary>
        public bool restartOnDeath = true;

        /// <summary>Raised when a target or an item is taken, after its object is deactivated.</summary>
        public event Action<SurefootThing> Taken;
        /// <summary>Raised when a run is won or lost.</summary>
        public event Action<Outcome> Ended;

        // The importer fills these in. There is a thing for each shape, in the file's order.
        [SerializeField, HideInInspector] internal string json = "";
        [SerializeField, HideInInspector] internal float pixelsPerUnit = 1;
        [SerializeField, HideInInspector] internal SurefootThing[] things = { };

        // Raised with the body at the start of a run, and as each tick leaves it.
        internal event Action<Sighting> Restarted, Moved;

        World world;
        string worldJson;
        Overlay overlay;
        int announced;
        // A run is fresh until its first tick has been played.
        bool fresh, ended;
        Sighting seen;
        Buttons down, downSinceTick;

        /// <summary>The player that the level was certified for.</summary>
        public Player Player => World.File.player;

        /// <summary>How many of the level's pixels make one of its local units.</summary>
        public float PixelsPerUnit => pixelsPerUnit;

        internal Run Run { get; private set; }

        // A bot sets this to take over the buttons.
        internal Func<Sighting, Buttons> Driver { get; set; }

        internal World World
        {
            get
            {
                // A reimport changes the text under a level that is open in the editor.
                if (world == null || !ReferenceEquals(worldJson, json)) world = new World(JsonUtility.FromJson<LevelFile>(json) ?? new LevelFile());
                worldJson = json;
                return world;
            }
        }

        /// <summary>Brings back all that was taken, and puts the body at the start.</summary>
        public void Restart()
        {
            for (int i = 0; i < announced; i++) SetPresent(Run.Takings[i], true);
            Run = new Run(World);
            announced = 0;
            ended = false;
            fresh = true;
            seen = Sighting.Of(Run.State);
            if (body == null) return;
            body.Level = this;
            // A jump button that is still down is not a new press.
            Run.State.JumpHeld = body.Held.Any(Buttons.Jump);
            body.Place(ToWorld(Run.State.Feet), Vector2.zero);
            Restarted?.Invoke(seen);
        }

        // Whether the body may move. A run that is restarted in the middle of a tick waits for the next.
        internal bool Plays(SurefootBody player) => isActiveAndEnabled && body == player && !fresh && Run.Outcome == Outcome.Playing;

        internal Vector2 ToLocal(Vec p) => new Vector2((float)(Units.Pixels(p.X) / pixelsPerUnit), (float)(Units.Pixels(p.Y) / pixelsPerUnit));

        internal Vector2 ToWorld(Vec p) => transform.TransformPoint(ToLocal(p));

        internal Vec ToModel(Vector2 position)
        {
            Vector3 local = transform.InverseTransformPoint(position);
            return new Vec(Units.Fixed((double)local.x * pixelsPerUnit), Units.Fixed((double)local.y * pixelsPerUnit));
        }

        internal Vector2 VelocityOf(State s) => transform.TransformVector(ToLocal(new Vec(s.VX * Player.tick_rate, s.VY * Player.tick_rate)));

        internal Sighting Sight(Vector2 feet, Vector2 velocity, bool grounded)
        {
            Vector3 local = transform.InverseTransformVector(velocity);
            return Sighting.Of(World.Body, ToModel(feet), (double)local.x * pixelsPerUnit, (double)local.y * pixelsPerUnit, grounded);
        }

        void Update()
        {
            if (body == null) return;
            down = body.Poll();
            // A frame can be shorter than a tick, and a tap must not be lost.
            downSinceTick |= down;
        }

        void FixedUpdate()
        {
            if (body == null) return;
            if (Run == null || body.Level != this) Restart();
            if (!fresh && !ended) JudgeLastTick();
            // A listener may have taken the body away.
            if (body == null) return;
            body.Held = ended ? Buttons.None : Driver?.Invoke(seen) ?? (down | downSinceTick);
            downSinceTick = Buttons.None;
            fresh = false;
        }

        void JudgeLastTick()
        {
            Run run = Run;
            seen = body is SurefootController ? Sighting.Of(run.State) : FollowBody();
            Moved?.Invoke(seen);
            // A listener may restart the level, which ends this run's news.
            while (Run == run && announced < run.Takings.Count)
            {
                int shape = run.Takings[announced++];
                SetPresent(shape, false);
                Taken?.Invoke(things[shape]);
            }
            if (Run != run || run.Outcome == Outcome.Playing) return;
            ended = true;
            Ended?.Invoke(run.Outcome);
            if (Run == run && run.Outcome == Outcome.Died && restartOnDeath) Restart();
        }

        Sighting FollowBody()
        {
            Sighting moved = Sight(body.Feet, body.Velocity, body.Grounded);
            if (!Run.Follow(moved)) return moved;
            body.Place(ToWorld(Run.State.Feet), VelocityOf(Run.State));
            return new Sighting { Feet = Run.State.Feet, VX = moved.VX, VY = Run.State.VY, Grounded = moved.Grounded && !Run.Bounced };
        }

        void SetPresent(int shape, bool present)
        {
            // The game may have destroyed it.
            if (things[shape] != null) things[shape].gameObject.SetActive(present);
        }

        void OnDrawGizmos()
        {
            if (json == "") return;
            if (overlay?.World != World) overlay = new Overlay(World);
            overlay.Draw(this);
        }
    }
}
