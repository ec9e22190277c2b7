using UnityEngine;

namespace Surefoot
{
    /// <summary>Plays an endless level, by going from each chunk's route into the next at the join. Enabling it begins a new run.</summary>
    [DefaultExecutionOrder(-98)] // after the chunk has read the keys, and before the body acts on them
    [RequireComponent(typeof(SurefootEndless))]
    [DisallowMultipleComponent]
    public sealed class SurefootEndlessBot : MonoBehaviour
    {
        /// <summary>How late each change of input is.</summary>
        public Delays delays = Delays.Random;
        /// <summary>The seed of random delays.</summary>
        public int seed;

        SurefootEndless endless;
        Pilot pilot;
        Run played;

        /// <summary>The chunk, segment, place and cause of a failure, or null. It is also logged as an error.</summary>
        public string Failure { get; private set; }

        void OnEnable()
        {
            endless = GetComponent<SurefootEndless>();
            played = null;
            Failure = null;
        }

        void FixedUpdate()
        {
            if (endless.body == null || Failure != null) return;
            if (played == null)
            {
                // The new run's first tick is the next.
                endless.Restart();
                Board(0);
                return;
            }
            if (endless.Chunk.Run != played || played.Outcome != Outcome.Playing) pilot.Fail(Sighting.Of(played.State), "the body died");
            endless.body.Held = pilot.Next(endless.Chunk.Seen);
            // The first and last segments of a chunk are for playing it alone.
            if (pilot.Segment == played.World.File.certificate.segments.Length - 1)
            {
                endless.HandOn();
                Board(1);
                endless.body.Held = pilot.Next(endless.Chunk.Seen);
            }
            if (pilot.Failure == null) return;
            Failure = $"{played.World.File.level.name}, after {endless.Passed} others: {pilot.Failure}";
            Debug.LogError($"Surefoot: the bot failed {name}: {Failure}", this);
        }

        void Board(int segment)
        {
            played = endless.Chunk.Run;
            pilot = new Pilot(played, delays, unchecked(seed + (int)endless.Passed), segment);
        }
    }
}
