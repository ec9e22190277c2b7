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
    public sealed partial class SurefootLevel : MonoBehaviour
    {
        /// <summary>The player. With none, the level is only colliders and triggers.</summary>
        public SurefootBody body;
        /// <summary>Whether death starts the level again at once.</summary>
        public bool restartOnDeath = true;
        /// <summary>How guards, pursuers and the opponents in encounters behave.</summary>
        public Tactic adversaries = Tactic.Chase;
        /// <summary>The seed of their random choices.</summary>
        public int seed;

        /// <summary>Raised when a target or an item is taken, after its object is deactivated.</summary>
        public event Action<SurefootThing> Taken;
        /// <summary>Raised when a door opens, after its object is deactivated.</summary>
        public event Action<SurefootThing> Opened;
        /// <summary>Raised with <see cref="Health"/> when it has changed.</summary>
        public event Action<int> HealthChanged;
        /// <summary>Raised when a console is touched. A win then raises <see cref="Taken"/>, and a loss <see cref="Ended"/>.</summary>
        public event Action<SurefootEncounter> EncounterBegan;
        /// <summary>Raised when a run is won or lost.</summary>
        public event Action<Outcome> Ended;

        // The importer fills these in. There is a thing for each shape, in the file's order.
        [SerializeField, HideInInspector] internal string json = "";
        [SerializeField, HideInInspector] internal float pixelsPerUnit = 1;
        [SerializeField, HideInInspector] internal SurefootThing[] things = { };
        [SerializeField, HideInInspector] internal SurefootEncounter[] rooms = { };
        // A chunk of an endless level has these in place of the text.
        [SerializeField, HideInInspector] internal SurefootEndless endless;
        [SerializeField, HideInInspector] internal int chunk;

        // Raised with the body at the start of a run, as each tick leaves it, and at the end.
        internal event Action<Sighting> Restarted, Moved, Finished;

        World world;
        string worldJson;
        Overlay overlay;
        Scenery scenery;
        Tactician tactician;
        // How many of the run's takings the game has been told of, and the health that it was last told.
        int announced, announcedHealth;
        // The clock of a level with no body.
        long idleTicks;
        // A run is fresh until its first tick has been played.
        bool fresh, ended;
        Sighting seen;
        Buttons down, downSinceTick;

        /// <summary>The player that the level was certified for.</summary>
        public Player Player => World.File.player;

        /// <summary>The player's numbers for this tick, as power-ups, fatigue and zones have changed them. It is another object when they change.</summary>
        public Player Profile => Run?.Acting.Profile ?? Player;

        /// <summary>The ticks that this run has played, not counting encounters.</summary>
        public long Clock => Run?.Clock ?? idleTicks;

        /// <summary>The time until the level's limit, or infinity if it has none.</summary>
        public float SecondsLeft => World.TimeLimit == 0 ? float.PositiveInfinity : Math.Max(World.TimeLimit - Clock, 0) / (float)Player.tick_rate;

        /// <summary>The health that is left, or 0 if the level has none.</summary>
        public int Health => (int)Math.Max(World.File.level.health.points - (Run?.Wounds ?? 0), 0);

        /// <summary>
        /// Steers guards and pursuers in place of <see cref="adversaries"/>. It returns the speed to the right that one would
        /// like, in world units. The level keeps that within the adversary's limits, so the proof holds whatever it returns.
        /// </summary>
        public Func<SurefootThing, float> Steering { get; set; }

        /// <summary>How many of the level's pixels make one of its local units.</summary>
        public float PixelsPerUnit => pixelsPerUnit;

        internal Run Run { get; private set; }

        // The body as the last tick left it.
        internal Sighting Seen => seen;

        // The encounter that is being played, or null.
        internal Bout Bout { get; private set; }

        // A bot sets these to take over the buttons.
        internal Func<Sighting, Buttons> Driver { get; set; }
        internal Func<Bout, Buttons> BoutDriver { get; set; }

        internal World World
        {
            get
            {
                if (endless != null) return endless.Worlds[chunk];
                // A reimport changes the text under a level that is open in the editor.
                if (world == null || !ReferenceEquals(worldJson, json)) world = new World(JsonUtility.FromJson<LevelFile>(json) ?? new LevelFile());
                worldJson = json;
                return world;
            }
        }

        Scenery Scenery => scenery ?? (scenery = new Scenery(this));

        Tactician Tactician => tactician ?? (tactician = new Tactician(seed));

        /// <summary>Brings back all that was taken, sets the clock to 0, and puts the body at the start.</summary>
        public void Restart()
        {
            for (int i = 0; i < announced; i++) SetPresent(Run.Takings[i], true);
            if (Bout != null) SetBout(null);
            if (Run == null) announcedHealth = Health;
            Run = new Run(World);
            Scenery.Reset();
            idleTicks = 0;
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

        // Takes the body on from the chunk before, between the judging of one tick and the playing of the next.
        internal void TakeOver(SurefootLevel before, Run run, Vector2 velocity)
        {
            body = before.body;
            before.body = null;
            before.idleTicks = before.Clock;
            body.Level = this;
            Run = run;
            seen = before.seen;
            seen.Feet = run.State.Feet;
            down = before.down;
            Scenery.Reset();
            Scenery.Move(1, run);
            body.Place(ToWorld(run.State.Feet), body is SurefootController ? body.Velocity : velocity);
        }

        // Whether the body may move. A run that is restarted in the middle of a tick waits for the next.
        internal bool Plays(SurefootBody player) => isActiveAndEnabled && body == player && !fresh && Bout == null && Run.Outcome == Outcome.Playing;

        internal Vector2 ToLocal(Vec p) => new Vector2((float)(Units.Pixels(p.X) / pixelsPerUnit), (float)(Units.Pixels(p.Y) / pixelsPerUnit));

        internal Vector2 ToWorld(Vec p) => transform.TransformPoint(ToLocal(p));

        internal Vec ToModel(Vector2 position)
        {
            Vector3 local = transform.InverseTransformPoint(position);
            return new Vec(Units.Fixed((double)local.x * pixelsPerUnit), Units.Fixed((double)local.y * pixelsPerUnit));
        }

        internal Vector2 VelocityOf(State s) => VelocityOf(new Vec(s.VX, s.VY));

        internal Vector2 VelocityOf(Vec move) => transform.TransformVector(ToLocal(new Vec(move.X * Player.tick_rate, move.Y * Player.tick_rate)));

        internal Sighting Sight(Vector2 feet, Vector2 velocity, bool grounded)
        {
            Vector3 local = transform.InverseTransformVector(velocity);
            return Sighting.Of(Run.Acting, ToModel(feet), (double)local.x * pixelsPerUnit, (double)local.y * pixelsPerUnit, grounded);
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
            if (body == null)
            {
                Scenery.Move(++idleTicks, null);
                return;
            }
            if (Run == null || body.Level != this) Restart();
            Buttons keys = down | downSinceTick;
            downSinceTick = Buttons.None;
            if (Bout != null)
            {
                PlayBout(keys);
                // A tap that ends the game is not for the platformer too.
                keys = down;
            }
            else if (!fresh && !ended) JudgeLastTick();
            // A listener may have taken the body away.
            if (body == null) return;
            fresh = false;
            if (ended || Bout != null)
            {
                // Letting go of the jump button would cut a jump that is to go on after the encounter.
                body.Held = ended ? Buttons.None : body.Held & Buttons.Jump;
                Scenery.Halt();
                return;
            }
            body.Held = Driver?.Invoke(seen) ?? keys;
            ChooseWills();
            Scenery.Move(Run.Clock + 1, Run);
        }

        void ChooseWills()
        {
            Tactician.Choose(Run, adversaries);
            for (int i = 0; Steering != null && i < Run.Wills.Length; i++)
            {
                Zone foe = World.Roamers[i];
                if (things[foe.Shape] == null) continue;
                double move = (double)transform.InverseTransformVector(new Vector2(Steering(things[foe.Shape]), 0)).x * pixelsPerUnit / Player.tick_rate;
                double most = Units.Pixels(foe.Track.Speed);
                Run.Wills[i] = double.IsNaN(move) ? 0 : Units.Fixed(Math.Min(Math.Max(move, -most), most));
            }
        }

        void JudgeLastTick()
        {
            Run run = Run;
            seen = body is SurefootController ? Sighting.Of(run.State) : FollowBody();
            Moved?.Invoke(seen);
            if (Run == run && Health != announcedHealth)
            {
                announcedHealth = Health;
                HealthChanged?.Invoke(announcedHealth);
            }
            Announce(run);
        }

        Sighting FollowBody()
        {
            Sighting moved = Sight(body.Feet, body.Velocity, body.Grounded);
            if (!Run.Follow(moved)) return moved;
            body.Place(ToWorld(Run.State.Feet), VelocityOf(Run.State));
            return new Sighting { Feet = Run.State.Feet, VX = moved.VX, VY = Run.State.VY, Grounded = moved.Grounded && !Run.Bounced };
        }

        void OnDrawGizmos()
        {
            if (json == "" && endless == null) return;
            if (overlay?.World != World) overlay = new Overlay(World);
            overlay.Draw(this);
        }
    }
}
