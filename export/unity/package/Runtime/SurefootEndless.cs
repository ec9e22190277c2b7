using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// The root of an imported pack. It lays chunks ahead of the player and destroys those behind. The chunk that the player
    /// is in applies the rules, and is always at this object's origin: across each apron everything is moved back by a chunk.
    /// </summary>
    [DefaultExecutionOrder(-99)] // after the chunk has judged a tick, and before the body plays the next
    [DisallowMultipleComponent]
    public sealed class SurefootEndless : MonoBehaviour
    {
        /// <summary>The player.</summary>
        public SurefootBody body;
        /// <summary>Chooses between chunks that are equally near to the director's aim.</summary>
        public int seed;

        /// <summary>Raised with each chunk as it is laid, so that its events can be listened to.</summary>
        public event Action<SurefootLevel> Laid;
        /// <summary>Raised when the player has gone on into a new chunk, with how far everything was moved. Move whatever else is in the world too.</summary>
        public event Action<Vector2> Rebased;

        // The importer fills these in. The templates are the pack's chunks, and are not active.
        [SerializeField, HideInInspector] internal string json = "";
        [SerializeField, HideInInspector] internal GameObject[] templates = { };

        readonly List<SurefootLevel> levels = new List<SurefootLevel>();
        Pack pack;
        World[] worlds;
        string worldsJson;

        /// <summary>Returns the estimate of the ideal difficulty, from 0 to 1, once for each chunk. With none, it is <see cref="Skill"/>.</summary>
        public Func<float> Estimate { get; set; }

        /// <summary>The built-in estimate, which rises with each chunk that is finished and falls with each death.</summary>
        public float Skill => (float)(Course?.Skill ?? 0);

        /// <summary>The chunk that the player is in, or null before the first tick. After a death it starts the player again.</summary>
        public SurefootLevel Chunk => Course == null ? null : levels[Course.Current];

        /// <summary>That chunk's difficulty.</summary>
        public float Difficulty => Course == null ? 0 : (float)pack.chunks[Chunk.chunk].difficulty;

        /// <summary>How many chunks were finished before it.</summary>
        public long Passed => Course?.Passed ?? 0;

        internal Course Course { get; private set; }

        internal World[] Worlds
        {
            get
            {
                // A reimport changes the text under a pack that is open in the editor.
                if (worlds == null || !ReferenceEquals(worldsJson, json)) worlds = (pack = JsonUtility.FromJson<Pack>(json) ?? new Pack()).Worlds();
                worldsJson = json;
                return worlds;
            }
        }

        /// <summary>Begins a new run, with the body at the start of a first chunk.</summary>
        public void Restart()
        {
            Drop(levels.Count);
            World[] all = Worlds;
            Course = new Course(pack, all, seed, skill => Estimate?.Invoke() ?? skill);
            Arrange();
            Chunk.body = body;
            Chunk.Restart();
        }

        void FixedUpdate()
        {
            if (body == null) return;
            if (Course == null) Restart();
            if (Chunk.Run.Outcome == Outcome.Playing && Course.HasCrossed(Chunk.Run)) HandOn();
            long sight = Units.Fixed(pack.certificate.camera.view_width);
            if (Camera.main != null) sight = Math.Max(sight, Units.Fixed(2.0 * Camera.main.orthographicSize * Camera.main.aspect * Chunk.pixelsPerUnit));
            Drop(Course.Stream(Chunk.Run.State.X, sight));
            if (levels.Count < Course.Laid.Count) Arrange();
        }

        internal void HandOn()
        {
            SurefootLevel old = Chunk;
            Vector2 velocity = body.Velocity;
            Run run = Course.HandOn(old.Run);
            Arrange();
            Chunk.TakeOver(old, run, velocity);
            Rebased?.Invoke(transform.TransformVector(old.transform.localPosition));
        }

        void Drop(int count)
        {
            foreach (SurefootLevel level in levels.GetRange(0, count))
            {
                level.gameObject.SetActive(false);
                Destroy(level.gameObject);
            }
            levels.RemoveRange(0, count);
        }

        // Gives each chunk of the course an object, in its place.
        void Arrange()
        {
            int known = levels.Count;
            while (levels.Count < Course.Laid.Count) levels.Add(Instantiate(templates[Course.Laid[levels.Count]], transform).GetComponent<SurefootLevel>());
            for (int i = 0; i < levels.Count; i++)
            {
                levels[i].transform.localPosition = levels[i].ToLocal(new Vec(Course.Offset(i), 0));
                levels[i].gameObject.SetActive(true);
                // Each chunk has walls at its ends, which must not stop a body in its neighbour.
                foreach (Rigidbody2D solids in levels[i].GetComponentsInChildren<Rigidbody2D>()) solids.simulated = i == Course.Current;
            }
            foreach (SurefootLevel level in levels.GetRange(known, levels.Count - known))
            {
                level.Ended += outcome => Course.NoteDeath();
                Laid?.Invoke(level);
            }
        }
    }
}
