using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Plays the level's proof on its body, through <see cref="SurefootBody.Held"/> alone.
    /// Enabling it restarts the level, and disabling it gives the buttons back.
    /// </summary>
    [DefaultExecutionOrder(-101)] // before the level, so that a restart begins a whole tick
    [RequireComponent(typeof(SurefootLevel))]
    [DisallowMultipleComponent]
    public sealed class SurefootBot : MonoBehaviour
    {
        /// <summary>How late each change of input is.</summary>
        public Delays delays = Delays.Random;
        /// <summary>The seed of random delays.</summary>
        public int seed;
        /// <summary>Whether to quit the built game when done, with exit code 0 for a win and 1 for a failure.</summary>
        public bool quitWhenDone;

        SurefootLevel level;
        Pilot pilot;
        Run played;

        /// <summary>Whether the bot has won or failed.</summary>
        public bool Done { get; private set; }

        /// <summary>The segment, place and cause of a failure, or null. It is also logged as an error.</summary>
        public string Failure { get; private set; }

        void OnEnable()
        {
            level = GetComponent<SurefootLevel>();
            level.Driver = Drive;
            level.BoutDriver = Drive;
            level.Finished += Judge;
            played = null;
            Done = false;
            Failure = null;
        }

        void OnDisable()
        {
            level.Driver = null;
            level.BoutDriver = null;
            level.Finished -= Judge;
        }

        void FixedUpdate()
        {
            if (played != null || Done) return;
            if (level.body == null)
            {
                Finish("the level has no body to play; set SurefootLevel.body");
                return;
            }
            level.Restart();
            played = level.Run;
            pilot = new Pilot(played, delays, seed);
        }

        Buttons Drive(Sighting body)
        {
            if (played == null || Done) return Buttons.None;
            if (level.Run != played) pilot.Fail(body, "the level was restarted");
            Buttons held = pilot.Next(body);
            if (pilot.Failure != null) Finish(pilot.Failure);
            return held;
        }

        Buttons Drive(Bout bout)
        {
            if (level.Run != played || Done) return Buttons.None;
            Buttons held = pilot.Next(bout);
            if (pilot.Failure != null) Finish(pilot.Failure);
            return held;
        }

        void Judge(Sighting body)
        {
            if (level.Run != played || Done) return;
            if (played.Outcome == Outcome.Died) pilot.Fail(body, CauseOfDeath());
            Finish(pilot.Failure);
        }

        string CauseOfDeath()
        {
            if (level.Bout != null) return $"the {level.Bout.Encounter.kind} \"{level.Bout.Encounter.id}\" was lost";
            return level.World.TimeLimit > 0 && played.Clock > level.World.TimeLimit ? "the time ran out" : "the body died";
        }

        void Finish(string failure)
        {
            Done = true;
            Failure = failure;
            if (failure == null) Debug.Log($"Surefoot: the bot won {name}", this);
            else Debug.LogError($"Surefoot: the bot failed {name}: {failure}", this);
            if (quitWhenDone) Application.Quit(failure == null ? 0 : 1);
        }
    }
}
